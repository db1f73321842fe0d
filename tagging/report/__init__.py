"""`tag report`: one self-contained HTML file."""
