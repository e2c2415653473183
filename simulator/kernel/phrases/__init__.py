"""Mail and records in words: the phrase bank, its wordings, and the facts that fill them."""
