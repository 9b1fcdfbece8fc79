"""Is a translation with higher BLEU a better one?"""
