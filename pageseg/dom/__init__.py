"""A page's elements and text: one parser, one walk and one limit."""
