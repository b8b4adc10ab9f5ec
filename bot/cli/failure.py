class Failure(Exception):
    """Ends the command with one message that names the cause and the cure."""

    def __init__(self, message: str, status: int = 2) -> None:
        super().__init__(message)
        self.status = status
