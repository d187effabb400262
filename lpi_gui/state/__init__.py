"""What the window shows and remembers. Nothing here is a widget."""
