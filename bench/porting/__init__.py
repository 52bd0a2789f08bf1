"""How many real models each converter ports alone, and how many `convert` does."""
