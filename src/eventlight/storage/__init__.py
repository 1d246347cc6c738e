"""What Eventlight stores, and how it reads what earlier releases stored."""

__all__: list[str] = []
