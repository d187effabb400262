"""The frame around the wizard and the views. It loads no science, so that it appears at once."""
