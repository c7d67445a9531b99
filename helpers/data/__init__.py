"""From files to arrays: the shipped data sets, readers for your own files, and seeded splits."""
