"""Training of the sense encoder. Not installed; the only code that needs PyTorch."""
