"""Which figures can carry which."""

from collections.abc import Callable

from game.engine.state import F


def can_carry(mount: F, rider: F, siz_of: Callable[[F], int]) -> bool:
    """Say whether the mount has more SIZ than the rider and no smaller a base. Mounts and riders do not stack."""
    if mount.mount or rider.rider:  # figures stack two high, and no higher
        return False
    return siz_of(mount) > siz_of(rider) and min(mount.own_size) >= max(rider.own_size)
