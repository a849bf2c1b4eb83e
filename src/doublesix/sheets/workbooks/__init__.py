"""Reading .xlsx and .ods files."""
