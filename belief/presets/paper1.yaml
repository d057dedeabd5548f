# Any contact, at any time, counts towards both layers.
layers: [friendship, coworkers]
interactions:
  - type: general
updates:
  general: {friendship: 1, coworkers: 1}
