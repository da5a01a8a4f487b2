# Pipes standard input through libssh2. The argument is a port.
use strict;
use warnings;
use Net::SSH2;

my $ssh = Net::SSH2->new;
$ssh->connect('127.0.0.1', $ARGV[0]) or $ssh->die_with_error;
$ssh->auth_password('me', 'any') or $ssh->die_with_error;
my $channel = $ssh->channel or $ssh->die_with_error;
$channel->shell or $ssh->die_with_error;
$channel->write($_) while <STDIN>;
print while <$channel>;
