store: Demo Laptops
urls: [http://127.0.0.1:8765/laptops]
delay: 0.2
alerts:
  - when: change_percent <= -10
    notify: json://127.0.0.1:8765/alerts
