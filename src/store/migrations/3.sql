-- When a connection last held the token, to within five minutes.
ALTER TABLE resume_tokens RENAME COLUMN issued TO last_used;
