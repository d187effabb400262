"""What users take away: tables, figures and reports."""
