"""Pipes standard input through paramiko. Arguments: a port, and `password`, `rsa` or `ecdsa`."""

import sys

import paramiko

port, method = sys.argv[1:]
proof = {
    "password": lambda: {"password": "any"},
    "rsa": lambda: {"pkey": paramiko.RSAKey.generate(2048)},
    "ecdsa": lambda: {"pkey": paramiko.ECDSAKey.generate()},
}[method]()
client = paramiko.SSHClient()
client.set_missing_host_key_policy(paramiko.AutoAddPolicy())
client.connect("127.0.0.1", int(port), "me", allow_agent=False, look_for_keys=False, **proof)
channel = client.get_transport().open_session()
channel.invoke_shell()
channel.sendall(sys.stdin.buffer.read())
sys.stdout.buffer.write(channel.makefile("rb").read())
