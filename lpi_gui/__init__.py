"""The desktop app. It holds no science: every job is a call into `lpi_engine`."""
