"""Files that ship with the product. Installed as `lpi_resources`."""
