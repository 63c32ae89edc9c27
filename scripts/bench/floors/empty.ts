// The empty floor: what the runtime alone costs.
