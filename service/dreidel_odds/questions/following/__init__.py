"""Following a real game, face by face: what the live and replay questions share."""
