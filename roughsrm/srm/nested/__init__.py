"""`nested`: structural risk minimisation over the number of rules itself. It is our own extension.

The paper's section 3 defines S_h as the family of rule sets with at most h rules, but its
algorithms reach h only through the choice of attributes. Here rules are added one at a time, so
the first h of them are the candidate from S_h. Read in this order:

    search     chooses h
    stages     adds rules
    growing    finds the next rule
    ballot     weighs the rules
    luck       tells rules from chance
    tidying    drops the rules that decide nothing
    scales     the conditions on offer
    residuals  sums over sets of rows, quickly
    exact      the answer for a table too small for all that
"""
