"""What Eventlight stores, and how it reads what earlier releases stored."""
