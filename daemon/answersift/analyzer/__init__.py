"""The public class, its caches and its work budget."""
