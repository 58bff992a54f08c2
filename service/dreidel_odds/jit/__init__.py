"""How Python becomes machine code here. It knows nothing of dreidel."""
