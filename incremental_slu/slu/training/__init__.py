"""Data generation, augmentation, the torch modules and the trainer."""
