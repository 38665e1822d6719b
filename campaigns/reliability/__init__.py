"""The `weighted` method on the site: `polls` feed `learning`, whose `crowds` the `method` votes with."""
