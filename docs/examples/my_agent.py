"""Q-learning on Taxi, with one bug."""

import gymnasium
import numpy as np

env = gymnasium.make("Taxi-v4")
dice = np.random.default_rng(0)
q = np.zeros((500, 6))
alpha, gamma, epsilon = 0.5, 0.9, 0.1

for episode in range(300):
    state, _ = env.reset(seed=episode)
    done = False
    while not done:
        explore = dice.random() < epsilon
        action = dice.integers(6) if explore else q[state].argmax()
        next_state, reward, terminated, truncated, _ = env.step(action)
        target = reward + gamma * q[state].max()
        q[state, action] += alpha * (target - q[state, action])
        state, done = next_state, terminated or truncated
