"""Following a real game, face by face: the parts of the live question."""
