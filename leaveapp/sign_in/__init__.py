"""Who gets in: password links, the delay after wrong passwords, and the single sign-on provider."""
