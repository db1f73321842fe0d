"""Finishing an entry: reading its concordance, editing its senses and picking its examples."""
