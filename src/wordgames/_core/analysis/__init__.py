"""Looking ahead: simulation and the endgame."""
