"""What leaves the product: mail and calendar feeds."""
