"""Finding the convention that an answer means, among those that rules/forms offers."""
