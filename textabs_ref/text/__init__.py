"""From texts to a matrix: words, stems, counts, weights."""
