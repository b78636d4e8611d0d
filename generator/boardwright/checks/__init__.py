"""What is proved of a kit, from its files alone. Nothing here trusts the plan or the code that wrote them."""
