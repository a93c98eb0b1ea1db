"""HTTP and the WebSocket, kept thin."""
