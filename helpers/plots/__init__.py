"""Pictures, one module a subject. A plot is handed results, or a function to evaluate."""
