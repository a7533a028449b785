"""How values are written and read: in case files, on the command line and in printed output."""
