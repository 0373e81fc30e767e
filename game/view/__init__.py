"""The plain records that a seat is sent, and the requests that it sends. They hold only what the seat may know."""
