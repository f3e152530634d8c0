"""The letter model: a bidirectional LSTM over sums of feature embeddings, with one classifier a head."""
