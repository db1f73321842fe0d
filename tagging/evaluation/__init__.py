"""`tag evaluate`: methods measured against people's labels."""
