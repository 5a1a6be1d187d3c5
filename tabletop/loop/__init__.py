"""Start-up, and the one loop that carries inputs to the controls and the scene to the screen."""
