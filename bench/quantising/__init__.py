"""Each runtime's smallest fast port that passes, and slim's search beside other tools."""
