"""Exercises that mark themselves.

exercise   what every kind of exercise has
kinds/     one small module for each kind
catalogue  finds the kinds
tables     makes up small tables
answers    reads what a student wrote
folder     an exercise as three files
classroom  many folders, and their marks
"""
