name: a
description: café au lait
