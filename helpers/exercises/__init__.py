"""The exercise checker, and one module of cases for each lesson."""
