"""What one point costs, given its score z and its label y, with two derivatives in z."""

from lrcore.numerics.links import Array, sigmoid, softplus


class CrossEntropy:
    """−y log p − (1 − y) log(1 − p), where p = σ(z)."""

    def value(self, z: Array, y: Array) -> Array:
        return softplus((1 - 2 * y) * z)

    def slope(self, z: Array, y: Array) -> Array:
        return sigmoid(z) - y

    def curvature(self, z: Array, y: Array) -> Array:
        return sigmoid(z) * sigmoid(-z)


class SquaredError:
    """(p − y)². Its slope carries p(1 − p), so a confident mistake hardly moves the weights."""

    def value(self, z: Array, y: Array) -> Array:
        return (sigmoid(z) - y) ** 2

    def slope(self, z: Array, y: Array) -> Array:
        p = sigmoid(z)
        return 2 * (p - y) * p * (1 - p)

    def curvature(self, z: Array, y: Array) -> Array:
        p = sigmoid(z)
        return 2 * p * (1 - p) * (p * (1 - p) + (p - y) * (1 - 2 * p))


Loss = CrossEntropy | SquaredError
LOSSES: dict[str, Loss] = {"cross_entropy": CrossEntropy(), "squared": SquaredError()}
