"""The side tabs that help in a rail game: Hint, Advice, Forecast, Best and Review."""
