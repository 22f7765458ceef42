"""Made-up conversations: `scenes` says what happens, the YAML files how it is worded, and `replaying` checks it."""
