"""The compiled core: numbers and buffers in, numbers and buffers out. Nothing is public."""
