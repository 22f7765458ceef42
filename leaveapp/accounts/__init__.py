"""Who gets in: passwords, single sign-on, tokens and OAuth."""
