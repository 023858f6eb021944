"""The rule language: text to models and back."""
