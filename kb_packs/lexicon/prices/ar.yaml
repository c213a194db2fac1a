former_before: [بدلا من, السعر الأصلي]
from_before: [يبدأ من]
extra_before: [وفر, خصم, فوق, حتى, أقل من, شحن]
extra_after: [خصم]
