"""From masters to what students get: their copies, a bundle, and the book."""
