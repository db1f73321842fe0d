"""The methods of Davis and of Cantos: Lesk's seeds, Bayes, LSA and DFA, and the loop that bootstraps them."""
