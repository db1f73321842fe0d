"""Webster's Revised Unabridged Dictionary of 1913, in Project Gutenberg's two plain layouts."""
