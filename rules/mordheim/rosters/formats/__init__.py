"""The files that roster builders and spreadsheets write."""
